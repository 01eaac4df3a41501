# Each prints the sum of the numbers on stdin, one to a line. {} is the entry's folder.
bash:
  file: sum.sh
  run: bash {}/sum.sh
  source: |
    total=0
    while read -r number; do ((total += number)); done
    echo $total
lua:
  file: sum.lua
  run: lua {}/sum.lua
  source: |
    local total = 0
    for number in io.lines(nil, "n") do total = total + number end
    print(total)
php:
  file: sum.php
  run: php {}/sum.php
  source: |
    <?php
    for ($total = 0; $line = fgets(STDIN);) $total += (int) $line;
    echo $total, "\n";
go:
  file: sum.go
  build: go build -o {}/entry {}/sum.go
  run: "{}/entry"
  source: |
    package main

    import ("bufio"; "fmt"; "os"; "strconv")

    func main() {
    	total := 0
    	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
    		number, _ := strconv.Atoi(lines.Text())
    		total += number
    	}
    	fmt.Println(total)
    }
rust:
  file: sum.rs
  build: rustc -O -o {}/entry {}/sum.rs
  run: "{}/entry"
  source: |
    fn main() {
        let numbers = std::io::stdin().lines().map(|line| line.unwrap().parse::<i64>().unwrap());
        println!("{}", numbers.sum::<i64>());
    }
haskell:
  file: sum.hs
  build: cd {} && rm -f sum.o entry && ghc -v0 -O2 -o entry sum.hs
  run: "{}/entry"
  source: |
    import qualified Data.ByteString.Char8 as B
    main = B.getContents >>= print . sum . map (maybe 0 fst . B.readInt) . B.lines
java:
  file: sum.java
  build: javac {}/sum.java
  run: java -cp {} Main
  source: |
    import java.io.*;

    class Main {
        public static void main(String[] args) throws IOException {
            var lines = new BufferedReader(new InputStreamReader(System.in));
            long total = 0;
            for (String line; (line = lines.readLine()) != null;) total += Long.parseLong(line);
            System.out.println(total);
        }
    }
kotlin:
  file: sum.kt
  build: kotlinc -nowarn {}/sum.kt -include-runtime -d {}/entry.jar
  run: java -jar {}/entry.jar
  source: |
    fun main() = println(System.`in`.bufferedReader().lineSequence().map { it.toLong() }.sum())
csharp:
  file: sum.cs
  build: mcs -optimize+ -out:{}/entry.exe {}/sum.cs
  run: mono {}/entry.exe
  source: |
    class Sum {
        static void Main() {
            long total = 0;
            for (string line; (line = System.Console.ReadLine()) != null;) total += long.Parse(line);
            System.Console.WriteLine(total);
        }
    }
