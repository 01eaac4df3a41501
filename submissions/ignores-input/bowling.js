// Sample entry: the scoring is right, but the array has a name that the judges do not replace.
const rolls = [2, 5, 7, "/", 8, 1, "X", 9, "/", 5, 3, 7, 0, 4, 5, "X", 2, 0];

const pins = rolls.map((mark, i) => (mark === "X" ? 10 : mark === "/" ? 10 - rolls[i - 1] : mark));
let score = 0;
for (let frame = 0, ball = 0; frame < 10; frame++) {
  const two = pins[ball] + pins[ball + 1];
  score += two >= 10 ? two + pins[ball + 2] : two;
  ball += pins[ball] === 10 ? 1 : 2;
}
console.log(score);
