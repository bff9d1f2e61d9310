// What passes between the browser and service/answer.py. This file holds only types.

/**
 * @import { KeysAction } from "./actions.js"
 * @import { Declared } from "./dom.js"
 * @import { Live } from "./graph.js"
 */

/**
 * All that the tab holds. Only Python looks inside it.
 * @typedef {object} Scene
 */

/** @typedef {{operation: string} & Record<string, unknown>} Edit */

/**
 * @typedef {object} Request
 * @property {Scene} [scene]
 * @property {Edit | null} edit
 * @property {boolean} held whether the gesture goes on, so that its result is not yet kept
 * @property {boolean} [skipView] whether another request follows at once
 * @property {boolean} [patient] whether to do some of the slow work too
 * @property {string[]} [lost] the keys of files that Python has asked for, but the tab has not
 */

/**
 * @typedef {object} Reply
 * @property {string} [needs] the key of a file to send first; the reply then holds nothing else
 * @property {Scene} scene
 * @property {string} link the query that opens this view
 * @property {Edit} bookmark the edit that comes back to this place from another page
 * @property {boolean} undoable
 * @property {string} history the name of the list of steps that Undo now works on
 * @property {string} [site] the address to which Share now points, if the edit has changed that
 * @property {Declared} [view]
 * @property {number} waiting how many pieces of slow work the view has left out
 * @property {Live<KeysAction>} keys
 * @property {Record<string, boolean>} flags
 */

export {};
