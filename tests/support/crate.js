// Which files of a Rust crate use which. It follows paths and re-exports, and leaves out tests and comments.
import { readdirSync, readFileSync } from "node:fs";

const USE = /^\s*(pub(?:\(\w+\))? )?use ([^;]+);/gm;

/** `a::{b, c::{self, d}}` is a::b, a::c and a::c::d. */
function expand(tree) {
  const inner = /([\w:]*)\{([^{}]*)\}/;
  let flat = tree.replace(/\s/g, "");
  while (inner.test(flat))
    flat = flat.replace(inner, (_, start, items) =>
      items
        .split(",")
        .filter(Boolean)
        .map((item) => start + item)
        .join(),
    );
  return flat.split(",").map((path) => path.split("::").filter((part, index) => part !== "self" || index === 0));
}

/** A map from each file to its `code`, and the files that it `uses`. */
export function crateFiles(root) {
  const modules = new Map();
  for (const file of readdirSync(root, { recursive: true }).map((name) => name.replaceAll("\\", "/"))) {
    if (!file.endsWith(".rs") || /\btest/.test(file)) continue;
    const code = readFileSync(`${root}/${file}`, "utf8")
      .replace(/^#\[cfg\(.*test.*\nmod tests \{[\s\S]*/m, "")
      .replace(/\/\/.*/g, "");
    const uses = [...code.matchAll(USE)].flatMap(([, isPublic, tree]) =>
      expand(tree).map((path) => ({ isPublic, path })),
    );
    modules.set(file.replace(/\/?(\bmod|^lib)?\.rs$/, ""), { file, code, uses });
  }
  const child = (module, name) => (module ? `${module}/${name}` : name);

  /** The module that a path leads to, or that defines the item which it leads to. */
  function resolve(module, [first, ...rest]) {
    if (first === undefined) return module;
    if (first === "crate") return resolve("", rest);
    if (first === "super") return resolve(module.split("/").slice(0, -1).join("/"), rest);
    if (modules.has(child(module, first))) return resolve(child(module, first), rest);
    const { uses } = modules.get(module);
    const named = uses.find(({ path }) => path.length > 1 && path.at(-1) === first);
    if (named) return resolve(module, [...named.path, ...rest]);
    const glob = uses.find(({ isPublic, path }) => isPublic && path.at(-1) === "*");
    return glob ? resolve(module, [...glob.path.slice(0, -1), first]) : module;
  }

  const files = [...modules].map(([module, { file, code, uses }]) => {
    const inline = code.replace(USE, "").match(/\b[a-z_]+(::\w+)+/g) ?? [];
    const paths = [
      ...uses.filter(({ isPublic }) => !isPublic).map(({ path }) => path),
      ...inline.map((path) => path.split("::")),
    ];
    const used = paths.map((path) => modules.get(resolve(module, path)).file);
    return [file, { code, uses: [...new Set(used)].filter((other) => other !== file) }];
  });
  return new Map(files);
}
