/** Windows refuses these as file names, with any extension. */
const RESERVED = /^(con|prn|aux|nul|com\d|lpt\d)$/;

/** Returns a function that gives names that are safe in paths and links, and differ even where case is ignored. */
export function fileNamer(): (wanted: string) => string {
  const taken = new Set<string>();
  return (wanted) => {
    const plain =
      wanted
        .toLowerCase()
        .replace(/[^a-z0-9_]+/g, '-')
        .slice(0, 80)
        .replace(/^[-_]+|-$/g, '') || 'unnamed';
    let name = plain;
    for (let copy = 2; taken.has(name) || RESERVED.test(name); copy++) name = `${plain}-${copy}`;
    taken.add(name);
    return name;
  };
}

/** Where a diagram's source (`mmd`) and its pictures go in the output folder. */
export const picturePath = ({ id }: { id: string }, extension: string): string => `diagrams/${id}.${extension}`;
