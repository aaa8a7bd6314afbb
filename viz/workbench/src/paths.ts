export function fileName(path: string): string {
    return path.slice(path.lastIndexOf("/") + 1);
}

export function beside(path: string, name: string): string {
    return path.slice(0, path.lastIndexOf("/") + 1) + name;
}

/** Drops each "x/..". */
export function tidy(path: string): string {
    const shorter = path.replace(/(^|\/)(?!\.\.\/)[^/]+\/\.\.\//, "$1");
    return shorter === path ? path : tidy(shorter);
}

export const isTables = (path: string) => /\.xml$/i.test(path);
export const isScenario = (path: string) => /\.scn$/i.test(path);
