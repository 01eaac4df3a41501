// Decides which rows a search finds, however a name was typed.

// Letters that Unicode does not split into a plain one and an accent, and twins on keyboards.
const PLAIN_LETTERS = {
  æ: "ae", ð: "d", đ: "d", ħ: "h", ı: "i", ł: "l", ŋ: "n", ø: "o", œ: "oe", ß: "ss", þ: "th",
  ŧ: "t", ə: "e", ǝ: "e", ɛ: "e", ɔ: "o", ɓ: "b", ɖ: "d", ɗ: "d", ƒ: "f", ǥ: "g", ɣ: "g", ɨ: "i",
  ƙ: "k", ĸ: "k", ɲ: "n", ʉ: "u", ʋ: "v", ƴ: "y", ƶ: "z", ʒ: "z", ς: "σ", ی: "ي", ک: "ك",
};
// How their own writers spell letters where only ASCII is to be had, as in Mueller.
const WRITTEN_OUT = { ä: "ae", å: "aa", đ: "dj", ə: "a", ŋ: "ng", ö: "oe", ø: "oe", ü: "ue" };
// Accents, and the optional vowels of Hebrew and Arabic. Other scripts need their marks.
const OPTIONAL_MARKS = /[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u0640\u064b-\u065f\u0670]/g;
const UNSPOKEN = /['‘’‛ʻʼʹʾʿ′`´"“”„.·\p{Default_Ignorable_Code_Point}]/gu;
// A shorter start of a country's other names would find too much.
const SHORTEST_START = 4;

function respell(text, spellings) {
  return [...text].map((letter) => spellings[letter] ?? letter).join("");
}

function fold(text) {
  // Splitting turns ´ into a space, and brings out the apostrophes of full-width text.
  const split = text.replace(UNSPOKEN, "").normalize("NFKD").replace(UNSPOKEN, "");
  const bare = split.toLowerCase().replace(OPTIONAL_MARKS, "").replace(/\p{Dash}/gu, "-");
  return respell(bare, PLAIN_LETTERS).replace(/\s+/g, " ").trim();
}

// What a row is found by: its own text, and the other names of its country.
function searchable(text, aliases) {
  const writtenOut = respell(text.normalize("NFC").toLowerCase(), WRITTEN_OUT);
  return { text: `${fold(text)} ${fold(writtenOut)}`, aliases };
}

// A test for what `searchable` gives. Each word may be anywhere, but an alias must be whole, or
// else "united states" would find the United Mexican States.
function matcher(typed) {
  const query = fold(typed);
  const holds = (text, words) => words.split(" ").every((word) => text.includes(word));
  const byAlias = (text, alias) => {
    if (query.length >= SHORTEST_START && alias.startsWith(query)) return true;
    const padded = ` ${query} `;
    return padded.includes(` ${alias} `) && holds(text, padded.replace(` ${alias} `, " "));
  };
  return ({ text, aliases }) => holds(text, query) || aliases.some((each) => byAlias(text, each));
}
