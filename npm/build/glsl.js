// naga gives a name to nearly every value in its GLSL, and those names are a fifth of what it compresses to.

/** A declaration, and ahead of it all up to the end of the first statement that is not another. */
const TEMPORARY = /\w+ (_e\d+)=([^;]+);(?=((?:\w+ _e\d+=[^;]*;)*[^;{}]*[;{]))/g;

/** @type {(json: string) => string} Takes and returns the text of `glsl.json`. */
export function withFewerNames(json) {
  // A function ends where the next begins.
  const functions = json.split(/(?<=})(?=(?!else)\w+ \w+\([^()]*\){)/);
  return functions.map((source) => renumbered(inlined(source))).join("");
}

/** @type {(source: string) => string} Puts a value in the place of its one use, if that is sure to be evaluated. */
function inlined(source) {
  for (const [declaration, name, value, ahead] of source.matchAll(TEMPORARY)) {
    const word = new RegExp(`\\b${name}\\b`);
    const mayBeSkipped = value.includes("(") && /\?|&&|\|\|/.test(ahead);
    if (source.split(word).length === 3 && word.test(ahead) && !mayBeSkipped) {
      return inlined(source.replace(declaration, "").replace(word, value));
    }
  }
  return source;
}

/** @type {(source: string) => string} */
function renumbered(source) {
  const names = [...new Set(source.match(/\b_e\d+\b/g))];
  return source.replace(/\b_e\d+\b/g, (name) => `_e${names.indexOf(name)}`);
}
