// A set of files is a map from names to `{bytes, time, inode}`. In a map of changes, a file that has gone is null.

/** Each write gives a file new marks, so equal marks mean the same write. */
export const same = (one, other) => one?.inode === other?.inode && one?.time === other?.time;

export function changed(files, changes) {
  const result = new Map(files);
  for (const [name, file] of changes) {
    if (file) result.set(name, file);
    else result.delete(name);
  }
  return result;
}

/** The changes that turn one set into the other. */
export function differences(before, after) {
  const gone = [...before.keys()].filter((name) => !after.has(name)).map((name) => [name, null]);
  return new Map([...gone, ...[...after].filter(([name, file]) => !same(before.get(name), file))]);
}
