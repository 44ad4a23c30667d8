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
 * @typedef {{op: string, name: string} & Record<string, unknown>} Edit As in a map change.
 *
 * @typedef {{time: number, map: string, version: number, text: string, places: Place[],
 *   names: string[]}} ChangeMark Its places span what it touched, and its names are those of its overlays.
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
 *   detouredAt: number, floor: string | null, z: number | null]} AgentRow
 * @typedef {"moving" | "held" | "jammed" | "stalled" | "halted" | "stuck" | "idle"} Activity
 * @typedef {{agent: string, time: number, path: Place[]}} Detour
 *
 * @typedef {object} Answer
 * @property {number} time
 * @property {string | null} request
 * @property {string | null} map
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
 *
 * @typedef {{goal: string | null, chase: string | null, from: Place | null, to: Place | null,
 *   radius: number, turnCost: number, profile: string | null, fastest: boolean,
 *   direct: boolean}} Destination It is direct if it has no stops and nothing to avoid.
 * @typedef {{destination: Destination | null, answer: Answer}} OneOff
 *
 * @typedef {object} AgentDetail
 * @property {string} name
 * @property {string | null} map
 * @property {Place | null} at
 * @property {Activity} activity
 * @property {boolean} onTrip Whether what follows is of a trip, or else of a one-off request.
 * @property {Destination | null} destination
 * @property {Answer | null} latest
 * @property {Place | null} reported The start that `latest` was asked for, before it was matched.
 * @property {{from: Place | null, next: Place | null, to: Place | null}} ends Those of `latest`.
 * @property {Place[]} path
 * @property {Place[]} ahead
 * @property {boolean} member Whether it is known to be in a fleet.
 * @property {number | null} positionTime
 * @property {(Answer & {repeats: number})[]} answers Those to its trips, newest first. One stands
 *   for `repeats` routine answers in a row.
 * @property {OneOff[]} oneOffs Newest first.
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
 * @property {{part: "kafka" | "registry" | "service", message: string} | null} trouble What is down.
 * @property {boolean} loading
 * @property {MapSummary[]} maps
 * @property {{cursor: string, whole: boolean, rows: AgentRow[], detours: Detour[]}} crowd
 * @property {AgentDetail | null} agent
 * @property {Figures} figures
 * @property {{tables: number, bytes: number, budgetBytes: number} | null} cache
 * @property {{previous: number, next: number} | null} steps
 *
 * @typedef {{originX: number, originY: number, resolution: number, yaw: number}} GridFrame
 * @typedef {{kind: "grid", ground: string, width: number, height: number,
 *   frame?: GridFrame, floor?: string}} GridTerrain
 * @typedef {{kind: "graph", ground: string, ids: string[], points?: string, arcs: string,
 *   arcGround: string, geographic: boolean, floor?: string, landings: number[],
 *   oneWays: string}} GraphTerrain Its landings are the nodes with an edge to another floor, and its
 *   one-ways the arcs with none back.
 * @typedef {{kind: "mesh", ground: string, firstCorner: string, points: string,
 *   heights?: string}} MeshTerrain
 * @typedef {GridTerrain | GraphTerrain | MeshTerrain} Terrain
 *
 * @typedef {{name: string, radius: number, speed: number | null, turnCost: number}} Profile
 * @typedef {{version: number, terrainVersion: number, terrain?: Terrain, layers: LayerData[],
 *   profiles: Profile[]}} MapData
 *
 * @typedef {"closure" | "slow" | "one-way" | "zone" | "link" | "goal"} LayerKind
 * @typedef {object} LayerData An overlay or a goal.
 * @property {string} name
 * @property {LayerKind} kind
 * @property {number} version That of the change that laid it.
 * @property {number} ttlMs 0 if it has no timer.
 * @property {number} [expiresAt] Unless it was laid before the viewer began to follow the map.
 * @property {string} [floor] One that it lies on, of a map with several.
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
 * @typedef {object} Preview What an edit would do.
 * @property {string | null} refusal
 * @property {LayerData | null} layer
 * @property {number} nodes How many it would take, leaving out walls.
 * @property {number} edges
 * @property {Existing | null} existing
 *
 * @typedef {object} Existing The overlay or goal that has an edit's name now.
 * @property {LayerKind} kind
 * @property {number} version
 * @property {number} ttlMs
 * @property {number | null} expiresAt
 * @property {{edits: Edit[]}} restore The map change that lays it again.
 * @property {number} agents How many trips lead to it.
 *
 * @typedef {{status: string, message?: string, reach?: {count?: number, outlines?: Place[][]}}} QueryAnswer
 *
 * @typedef {object} TableData
 * @property {number} maxCost
 * @property {string} levels
 * @property {string} next
 * @property {string | null} change
 * @property {number[]} repaired
 */

export {};
