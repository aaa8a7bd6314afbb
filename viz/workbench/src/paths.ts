export function fileName(path: string): string {
    return path.slice(path.lastIndexOf("/") + 1);
}

export function beside(path: string, name: string): string {
    return path.slice(0, path.lastIndexOf("/") + 1) + name;
}

export const isTables = (path: string) => /\.xml$/i.test(path);
export const isScenario = (path: string) => /\.scn$/i.test(path);
