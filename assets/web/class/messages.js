/** What the host sends. game/room/links/web/protocol.py says what each field means. */

/**
 * @typedef {[rank: number, player: string, ticks: number, points: number, seen: boolean, turns: boolean]} Rank
 * @typedef {[rank: number, player: string, points: number]} Total
 * @typedef {{id: string, number: number, kind: string, open?: boolean, turns?: boolean, time_limit?: number, name?: string}} Round
 * @typedef {{phase: string, class_name: string, lesson: string, round: Round | null,
 *   eyes_up: boolean, work: string, ranks: Rank[], totals: Total[], teams: number[][],
 *   goal: number[] | null, maker: string, pupils: string[], listed: string[]}} Bulletin
 * @typedef {{bulletin: Bulletin, looks: Record<string, string>, work_name: string,
 *   work_levels: string[]}} News
 * @typedef {{name_count: number, welcome: string, pupil?: string, name?: string, rank?: Rank,
 *   total?: Total, home?: boolean, attempt?: string, began?: number, team?: number}} Note
 * @typedef {{round: string, elapsed: number, running: boolean}} Clock
 * @typedef {{maze?: import("../rules/maze.js").MazeData, ticket?: string, round?: string,
 *   attempt?: string, used?: number}} Opened
 * @typedef {{player: string, attempt: string, style?: "manual" | "glide", first?: number,
 *   tick?: number, inputs?: [number, string][]}} Line
 */

/** The host closes the connection with one of these, or else it was lost. */
export const WRONG_CODE = 4000, TOO_MANY_WRONG_CODES = 4001, FULL = 4002, OPEN_ELSEWHERE = 4004;
