// Colours a line of a rules or fight file. The keywords come from Python, and so do the loaded system's own words.

const WORD = "\\p{L}[\\p{L}\\p{M}0-9]*(?:[-'’][\\p{L}\\p{M}0-9]+)*";

const fold = (word) => word.replaceAll("ё", "е");
const setOf = (phrases) => new Set(phrases.map(fold));
const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll("е", "[её]");

/** A pattern for those that have several words, longest first. */
function phrasesIn(spellings) {
  const phrases = spellings.filter((one) => one.includes(" ")).sort((one, other) => other.length - one.length);
  return `(?:${[...phrases.map(escaped), "(?!)"].join("|")})(?![\\p{L}0-9])`;
}

/**
 * Gives a function from a line to its coloured stretches, each `{from, to, style}`. Names mostly begin with a capital
 * and the language's words do not, so only an exact spelling is coloured.
 */
export function highlighter(keywordList, systemWords) {
  const [keywords, own] = [setOf(keywordList), setOf(systemWords)];
  const pieces = setOf(keywordList.flatMap((phrase) => phrase.split(" ")));
  const styleOf = (word) => (keywords.has(fold(word)) ? "keyword" : own.has(fold(word)) && "system");
  const whole = (style) => (text, from) => [{ from, to: from + text.length, style: style(text) }];

  // A field or an actor, unless it is a statement such as `if ready:`.
  function label(text) {
    const words = [...text.matchAll(/\S+/g)];
    const isStatement = words.length > 1 && pieces.has(fold(words[0][0]));
    const style = (word) => (isStatement ? pieces.has(fold(word)) && "keyword" : "label");
    return words.flatMap((word) => whole(style)(word[0], word.index));
  }

  const rules = [
    ["(?:#|//).*", whole(() => "comment")],
    ['"(?:[^"]|"")*"?|«[^»]*»?|[“„][^“”"]*[“”"]?', whole(() => "string")],
    [`^${WORD}`, whole((word) => styleOf(word.toLowerCase()) && "keyword")],
    [`^\\s+${WORD}(?:,? ${WORD}| \\d+)*(?=:)`, label],
    ["\\d*[dдк]\\d+(?!\\p{L})|\\d+(?:[-–]\\d+)?", whole(() => "number")],
    [`${phrasesIn([...own, ...keywords])}|${WORD}`, whole(styleOf)],
    ["->|→", whole(() => "keyword")],
  ];
  const pattern = new RegExp(rules.map(([source]) => `(${source})`).join("|"), "gu");
  const stretches = (found) => rules[found.slice(1).findIndex(Boolean)][1](found[0], found.index);
  return (line) => [...line.matchAll(pattern)].flatMap(stretches).filter(({ style }) => style);
}
