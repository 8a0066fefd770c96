/** Far above what people write by hand. Past them a file is generated, and is left out by name. */
export const MAX_FILE_BYTES = 5 * 1024 * 1024;
export const MAX_SYNTAX_DEPTH = 500;
export const MAX_JSON_DEPTH = 100;
