/** The circles in a map from each file to those that it uses. */
export function cyclesIn(uses) {
  const [seen, cycles] = [new Set(), []];
  const visit = (file, path) => {
    if (path.includes(file)) cycles.push([...path.slice(path.indexOf(file)), file].join(" → "));
    if (seen.has(file)) return;
    seen.add(file);
    for (const next of new Set(uses.get(file))) visit(next, [...path, file]);
  };
  for (const file of uses.keys()) visit(file, []);
  return cycles;
}
