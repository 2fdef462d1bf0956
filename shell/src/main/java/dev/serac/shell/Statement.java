package dev.serac.shell;

/**
 * One statement of a script, without its semicolon and the comments around it.
 *
 * @param line the script's line on which it starts, from 1
 */
record Statement(String sql, int line) {}
