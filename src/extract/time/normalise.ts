const CARDINALS =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(
    " ",
  );
const ORDINALS =
  "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth".split(
    " ",
  );
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");

const NUMBER = new RegExp(
  `\\b(?:(${TENS.join("|")})\\b[- ]?)?(?:(${CARDINALS.join("|")})|(${ORDINALS.join("|")}))?\\b`,
  "g",
);

function digits(whole: string, tens?: string, cardinal?: string, ordinal?: string): string {
  if (!whole) return whole;
  const units = ordinal ? ORDINALS.indexOf(ordinal) : CARDINALS.indexOf(cardinal ?? "zero");
  return `${(tens ? 20 + 10 * TENS.indexOf(tens) : 0) + units}${ordinal ? "th" : ""} `;
}

/** Lower case, numbers as digits, and none of the marks that carry no meaning, such as de-identification brackets. */
export const normalise = (words: string): string =>
  words
    .toLowerCase()
    .replace(/\[\*\*|\*\*\]|[#()]|:(?!\d)/g, " ")
    .replace(/[‘’]/g, "'")
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .replace(NUMBER, digits)
    .replace(/\s+/g, " ")
    .replace(
      /\b(?:(\d+) (?:and )?)?(?:1\/2|(?<=and )a half)(?= ?(?:hour|hr|day|week|wk|month|year|yr))/,
      (_, whole = "0") => `${whole}.5`,
    )
    .replace(/\ban? (\w+) and a half/, "1.5 $1")
    .trim();
