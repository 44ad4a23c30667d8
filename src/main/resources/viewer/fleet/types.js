// What the server sends about a map's fleet. Types only: the browser never loads this file.
/** @import {Activity, Place} from "../types.js" */

/**
 * @typedef {object} MemberData A member that is drawn in full. Empty lists are left out.
 * @property {string} name
 * @property {number} radius In the map's unit of length.
 * @property {Place[]} grant The corners from where it is taken to be to the end of its grant.
 * @property {Place[]} [horizon] The corners of where it will probably go after that.
 * @property {Place[]} [kept] The other places that it holds.
 * @property {string} [waitingFor]
 *
 * @typedef {{name: string, activity: Activity, since: number, waitingFor: string | null}} Delay
 * @typedef {{name: string, capacity: number, used: number, holders: string[]}} ZoneUse Its holders
 *   are the first few.
 *
 * @typedef {object} MemberDetail
 * @property {string} name
 * @property {Activity} activity
 * @property {number | null} since When it was first held, or last moved if it has stalled.
 * @property {string | null} message
 * @property {Place | null} to
 * @property {number} radius
 * @property {number} granted How many places it may enter.
 * @property {number} kept How many others it holds.
 * @property {{name: string, activity: Activity}[]} chain Whom it waits for, whom that one does, and
 *   so on. In a cycle the last has come before.
 * @property {number} waiters How many wait for it.
 * @property {{profile: string | null, radius: number, turnCost: number, tolerance: number | null,
 *   lookahead: number}} traits The fields that a new trip must repeat.
 *
 * @typedef {object} Roster
 * @property {number} time The moment that it shows.
 * @property {boolean} current False if that moment is some seconds ago, or nothing is known yet.
 * @property {string | null} problem
 * @property {number} size
 * @property {Partial<Record<Activity, number>>} counts
 * @property {Delay[]} waits The longest first.
 * @property {Delay[]} stalls Likewise.
 * @property {ZoneUse[]} zones
 * @property {MemberData[]} shown All of a small fleet; else those that the page has in sight.
 * @property {MemberDetail | null} selected
 *
 * @typedef {{from: number, totalMs: number, losses: {at: Place, ms: number}[]}} LostTime The
 *   greatest losses first.
 */

export {};
