// Moves whole folders in and out of Python's file system. The build and the worker both use it.

/** Where our Python and its caches lie, and what Python must be told to find them. */
export const APP = "/app";
export const ENVIRONMENT = {
  PYTHONPATH: `${APP}/packages`,
  PYTHONDONTWRITEBYTECODE: "1",
  XDG_CACHE_HOME: `${APP}/cache`,
};

/** The name of each file within the folder, and within its folders. */
export function namesIn(FS, folder) {
  const names = FS.readdir(folder).filter((name) => name !== "." && name !== "..");
  return names.flatMap((name) => {
    const path = `${folder}/${name}`;
    return FS.isDir(FS.stat(path).mode) ? namesIn(FS, path).map((inner) => `${name}/${inner}`) : [name];
  });
}

export function writeFile(FS, path, bytes) {
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  FS.writeFile(path, bytes);
}

/** The parts of an archive: a line of JSON with the names and sizes, and then the files. */
export function pack(files) {
  const index = JSON.stringify([...files].map(([name, bytes]) => [name, bytes.length]));
  return [new TextEncoder().encode(`${index}\n`), ...files.values()];
}

export function unpack(FS, folder, archive) {
  let at = archive.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(archive.subarray(0, at)))) {
    writeFile(FS, `${folder}/${name}`, archive.subarray(at, (at += size)));
    FS.utime(`${folder}/${name}`, 0, 0);
  }
}
