/**
 * Kafka's messages are literal words around values that clients choose. A template such as `Member {member} left.`
 * finds the words in order and returns the values between them. Its work is bounded, so no line can stall it.
 *
 * A group's name may hold any text, even the words that follow it. So `{group}` takes as much as it can. What it then
 * holds always includes the whole of the true name, and is never another group's.
 */
import { listIn } from '../../model/series';

export type Template = (text: string) => string[] | undefined;

/** The values that the broker itself writes. They tell its words from the same words inside a name. */
const NUMBER = /^\d+(?:$|[.,"]| [([])/;
const FORMS: Record<string, RegExp | undefined> = {
  generation: NUMBER,
  size: NUMBER,
  state: /^(?:state )?\w+(?: state)?\.?$/,
};

/** Of the places where a name may end, only the last few are tried. */
export const MAX_ENDS = 16;

export const namesIn = (source: string): string[] => [...source.matchAll(/\{(\w*)\}/g)].map(([, name]) => name!);

/** The text must start as the template does. Anything may follow its last words; a last value takes the rest. */
export function template(source: string): Template {
  const [head = '', ...words] = source.split(/\{\w*\}/);
  const names = namesIn(source);
  const forms = names.map((name) => FORMS[name]);
  const group = names.indexOf('group');

  const fill = (text: string, values: string[], n: number, from: number): boolean => {
    const word = words[n];
    if (word === undefined) return true;
    const first = word ? text.indexOf(word, from) : text.length;
    if (first < 0) return false;
    if (n !== group || !word || !text.includes(word, first + 1)) return endsAt(text, values, n, from, first);
    return placesOf(word, text, first).some((end) => endsAt(text, values, n, from, end));
  };
  const endsAt = (text: string, values: string[], n: number, from: number, end: number): boolean => {
    const value = (values[n] = text.slice(from, end));
    return forms[n]?.test(value) !== false && fill(text, values, n + 1, end + words[n]!.length);
  };
  return (text) => {
    if (text.indexOf(head) !== 0) return undefined;
    const values = new Array<string>(words.length);
    return fill(text, values, 0, head.length) ? values : undefined;
  };
}

/** The last few places of a word in a text, from the last to the first. */
export function placesOf(word: string, text: string, first: number): number[] {
  const places = [first];
  for (let at = text.indexOf(word, first + 1); at >= 0; at = text.indexOf(word, at + 1)) {
    if (places.unshift(at) > MAX_ENDS) places.pop();
  }
  return places;
}

/** A template, and what it means. */
export type Wording<T> = [source: string, meaning: T];

export interface Match<T> {
  meaning: T;
  values: string[];
  group: string | undefined;
}

interface Entry<T> {
  match: Template;
  meaning: T;
  /** Which value is the group's name, or -1. */
  group: number;
  /** How many characters of the broker's words come before the name. */
  wordsBefore: number;
  /** A character that every text in this wording has. */
  probe: { at: number; code: number };
}

const KEY_LENGTH = 4;
const keyOf = (text: string): number =>
  (text.charCodeAt(0) << 21) ^ (text.charCodeAt(1) << 14) ^ (text.charCodeAt(2) << 7) ^ text.charCodeAt(3);

/** Finds the wording in which the group's name ends last and, of those, is longest. With no name, the first that fits. */
export function wordingTable<T>(wordings: Wording<T>[]): (text: string) => Match<T> | undefined {
  const byOpening = new Map<number, Entry<T>[]>();
  for (const [source, meaning] of wordings) {
    const opening = source.split('{')[0]!;
    if (opening.length < KEY_LENGTH) throw new Error(`A wording must open with words: ${source}`);
    const wordsBefore = source.split('{group}')[0]!.replace(/\{\w*\}/g, '').length;
    const at = opening.trimEnd().length - 1;
    const probe = { at, code: source.charCodeAt(at) };
    const entry = { match: template(source), meaning, group: namesIn(source).indexOf('group'), wordsBefore, probe };
    listIn(byOpening, keyOf(source)).push(entry);
  }
  return (text) => {
    let best: Match<T> | undefined;
    let bestEnd = -1;
    for (const entry of byOpening.get(keyOf(text)) ?? []) {
      // Comparing strings is slow, and most wordings differ from the text in the last of their opening words.
      if (text.charCodeAt(entry.probe.at) !== entry.probe.code || (best && entry.group < 0)) continue;
      const { match, meaning, group, wordsBefore } = entry;
      const values = match(text);
      if (!values) continue;
      const name = group < 0 ? undefined : values[group];
      let end = group < 0 ? 0 : wordsBefore;
      for (let n = 0; n <= group; n++) end += values[n]!.length;
      if (end < bestEnd || (end === bestEnd && name!.length <= best!.group!.length)) continue;
      best = { meaning, values, group: name };
      bestEnd = end;
    }
    return best;
  };
}
