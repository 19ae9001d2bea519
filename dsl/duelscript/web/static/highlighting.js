// An Ace mode for rule and fight files. Its keywords come from the server, and so do the loaded system's own words.

const LETTER = "A-Za-z\\u00c0-\\u00d6\\u00d8-\\u00f6\\u00f8-\\u1fff";
const WORD = `[${LETTER}][${LETTER}0-9]*(?:[-'’][${LETTER}0-9]+)*`;
const DICE = `\\d*[dдк]\\d+(?![${LETTER}])`;
const LABEL = `^\\s+${WORD}(?:,? ${WORD}| \\d+)*(?=:)`;

const fold = (word) => word.replaceAll("ё", "е");
const setOf = (phrases) => new Set(phrases.map(fold));
const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll("е", "[её]");

/** A pattern for those that have several words, longest first. */
function phrasesIn(spellings) {
  const phrases = spellings.filter((one) => one.includes(" ")).sort((one, other) => other.length - one.length);
  return `(?:${phrases.map(escaped).join("|")})(?![${LETTER}0-9])`;
}

/** Names mostly begin with a capital and the language's words do not, so only an exact spelling is coloured. */
export function makeMode(keywordList, systemWords) {
  const [keywords, own] = [setOf(keywordList), setOf(systemWords)];
  const pieces = setOf(keywordList.flatMap((phrase) => phrase.split(" ")));
  const styleOf = (word) => (keywords.has(fold(word)) ? "keyword" : own.has(fold(word)) ? "support" : "text");
  const opening = (word) => (styleOf(word.toLowerCase()) === "text" ? "text" : "keyword");

  // A field or an actor, unless it is a statement such as `if ready:`.
  function label(text) {
    const parts = text.split(/(\s+)/).filter(Boolean);
    const isStatement = parts.length > 2 && pieces.has(fold(parts[1]));
    const inStatement = (word) => (pieces.has(fold(word)) ? "keyword" : "text");
    return parts.map((value) => ({ type: isStatement ? inStatement(value) : "variable", value }));
  }

  function Rules() {
    this.$rules = {
      start: [
        { token: "comment", regex: "(?:#|//).*$" },
        { token: "string", regex: '"(?:[^"]|"")*"?|«[^»]*»?|[“„][^“”"]*[“”"]?' },
        { token: opening, regex: `^${WORD}` },
        { onMatch: label, regex: LABEL },
        { token: "constant", regex: DICE },
        { token: styleOf, regex: phrasesIn([...own, ...keywords]) },
        { token: styleOf, regex: WORD },
        { token: "constant", regex: "\\d+(?:[-–]\\d+)?" },
        { token: "keyword", regex: "->|→" },
      ],
    };
  }
  Object.setPrototypeOf(Rules.prototype, ace.require("ace/mode/text_highlight_rules").TextHighlightRules.prototype);

  const mode = new (ace.require("ace/mode/text").Mode)();
  mode.HighlightRules = Rules;
  mode.lineCommentStart = ["#", "//"];
  mode.getNextLineIndent = (_, line, tab) => line.match(/^\s*/)[0] + (/:\s*$/.test(line) ? tab : "");
  return mode;
}
