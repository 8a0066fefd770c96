const TEST_FOLDER = /(^|\/)(tests?|__tests__|__mocks__|fixtures?|__fixtures__|test-?fixtures?|test-?data|e2e)\//i;
const TEST_FILE = /\.(test|spec)\.[^/]+$/;
const BUILD_FOLDER = /^(dist|out|build|lib|bin|bundle|release|compiled)([-_.][^/]*)?\//;
const CODE_EXTENSION = /(\.d)?\.([cm]?[jt]s|[jt]sx)$/;

// Each takes a path from the folder of a package, so that a checkout may itself sit in a folder called `test`.
export const isTestPath = (path: string): boolean => TEST_FOLDER.test(path) || TEST_FILE.test(path);
export const mayBeBuildOutput = (path: string): boolean => BUILD_FOLDER.test(path);
export const isBuildOutput = (path: string): boolean => /^(dist|out)\//.test(path);
export const isDeclaration = (path: string): boolean => /\.d\.[cm]?ts$/.test(path);
export const isCode = (path: string): boolean => CODE_EXTENSION.test(path) && !isDeclaration(path);
export const withoutExtension = (path: string): string => path.replace(CODE_EXTENSION, '');
