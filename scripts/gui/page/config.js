/**
 * @typedef {object} Bridge What ttt-gui's flags ask for.
 * @property {string} game the arguments of `new`, unless there is a file to load
 * @property {boolean} mayTurn whether it is free to have X start, and the sides swap to suit
 * @property {boolean} loads
 * @property {string} rule for a file that names none, or ""
 * @property {boolean} computer
 * @property {string} level or ""
 * @property {number} seconds or 0
 * @property {string} seed or ""
 * @property {number} threads
 */

/**
 * A static site has no bridge. ttt-gui serves its own version of this file.
 * @type {Bridge | null}
 */
export const bridge = null;
