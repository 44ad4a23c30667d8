// The shapes of what the server sends and takes. Types only: the browser never loads this file.

/**
 * @typedef {{x?: number | null, y?: number | null, z?: number | null, node?: string | null,
 *   floor?: string | null, link?: string | null}} Place
 * @typedef {{x: number, y: number}} Point A spot in drawing units, with y pointing down.
 * @typedef {{x0: number, y0: number, x1: number, y1: number}} Box
 * @typedef {{places?: Place[], box?: Box, polygon?: Place[],
 *   edges?: {from: string, to: string}[], floor?: string}} Area
 * @typedef {{goal: string} | {to: Place}} Goal
 *
 * @typedef {{time: number, map: string, id: string | null}} ChangeMark
 * @typedef {{name: string, start: number, end: number, changes: ChangeMark[],
 *   damage: string | null}} Recording
 * @typedef {{readOnly: boolean, algorithms: string[], heuristics: string[],
 *   recording: Recording | null}} Info
 *
 * @typedef {object} MapSummary
 * @property {string} name
 * @property {"grid" | "graph" | "mesh"} kind
 * @property {number} version
 * @property {number} terrainVersion The version of its last change that was not just to overlays.
 * @property {string[]} floors Empty unless it has several.
 * @property {string[]} profiles
 * @property {string | null} defaultProfile
 *
 * @typedef {[name: string, x: number | null, y: number | null, node: string | null, activity: Activity,
 *   detouredAt: number, floor: string | null]} AgentRow
 * @typedef {"moving" | "held" | "jammed" | "stalled" | "halted" | "stuck" | "idle"} Activity
 * @typedef {{agent: string, time: number, path: Place[]}} Detour
 *
 * @typedef {object} Answer
 * @property {number} time
 * @property {string | null} request
 * @property {string} status
 * @property {string} cause
 * @property {string | null} change
 * @property {number | null} cost
 * @property {number | null} length
 * @property {number | null} seconds
 * @property {boolean} exact
 * @property {string} source
 * @property {number} mapVersion
 * @property {string | null} message
 * @property {boolean} forNoTrip Whether it is a grant to a member that has no trip.
 * @property {number} repeats How many routine answers in a row this one stands for.
 *
 * @typedef {object} AgentDetail
 * @property {string} name
 * @property {string | null} map
 * @property {Place | null} at
 * @property {Activity} activity
 * @property {{goal: string | null, chase: string | null, to: Place | null,
 *   radius: number, turnCost: number, profile: string | null, fastest: boolean} | null} destination
 * @property {Place[]} path
 * @property {Place[]} ahead
 * @property {boolean} member Whether it is known to be in a fleet.
 * @property {number | null} positionTime
 * @property {Answer[]} answers Newest first.
 *
 * @typedef {object} Figures
 * @property {number} answersPerSecond
 * @property {number | null} tableShare
 * @property {number | null} medianLatencyMs
 * @property {number | null} p99LatencyMs
 * @property {number} deadLetters
 *
 * @typedef {object} Frame
 * @property {number} time
 * @property {string | null} problem
 * @property {boolean} loading
 * @property {MapSummary[]} maps
 * @property {{cursor: string, whole: boolean, rows: AgentRow[], detours: Detour[]}} fleet
 * @property {AgentDetail | null} agent
 * @property {Figures} figures
 * @property {{tables: number, bytes: number, budgetBytes: number} | null} cache
 * @property {{previous: number, next: number} | null} steps
 *
 * @typedef {{originX: number, originY: number, resolution: number, yaw: number}} GridFrame
 * @typedef {{kind: "grid", ground: string, width: number, height: number,
 *   frame?: GridFrame, floor?: string}} GridTerrain
 * @typedef {{kind: "graph", ground: string, ids: string[], points?: string, arcs: string,
 *   arcGround: string, geographic: boolean, floor?: string, landings: number[]}} GraphTerrain
 *   Its landings are the nodes with an edge to another floor.
 * @typedef {{kind: "mesh", ground: string, firstCorner: string, points: string}} MeshTerrain
 * @typedef {GridTerrain | GraphTerrain | MeshTerrain} Terrain
 *
 * @typedef {object} LayerData An overlay or a goal.
 * @property {string} name
 * @property {"closure" | "slow" | "one-way" | "zone" | "link" | "goal"} kind
 * @property {string} audience Whom it is for, in words; empty for everyone.
 * @property {boolean} applies False if it is not for the profile shown. It then covers nothing.
 * @property {number} factor
 * @property {number[]} runs Its nodes, as pairs of first node and count.
 * @property {number[]} arcs Its graph edges, as pairs of nodes.
 * @property {number} [capacity] A zone's.
 * @property {number} [heading] A one-way area's.
 * @property {number[]} [arrows] The graph edges that a one-way area leaves, as pairs of nodes.
 * @property {{from: Place, to: Place, cost: number, oneWay: boolean, open: boolean}} [link]
 *
 * @typedef {object} TableData
 * @property {number} maxCost
 * @property {string} levels
 * @property {string} next
 * @property {string | null} change
 * @property {number[]} repaired
 */

export {};
