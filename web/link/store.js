import { useLayoutEffect, useState } from "../ui/preact.js";

/**
 * A value outside the tree. A component that calls `use` is drawn again when it is set.
 * @template T
 * @param {T} value
 */
export function store(value) {
  /** @type {Set<(value: T) => void>} */
  const readers = new Set();
  return {
    get: () => value,
    /** @param {T} next */
    set(next) {
      value = next;
      for (const reader of readers) reader(next);
    },
    /** @param {(value: T) => void} reader */
    watch: (reader) => readers.add(reader),
    use() {
      const [, redraw] = useState(value);
      useLayoutEffect(() => {
        readers.add(redraw);
        redraw(value);
        return () => readers.delete(redraw);
      }, []);
      return value;
    },
  };
}
