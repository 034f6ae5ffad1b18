// The JSON that ui/web/screens gives. An `Act` is the key to send back for a tap.

/**
 * @typedef {string} Act
 * @typedef {{card: string, face: string, suit: string, plays_as: string, is_top: boolean, words: string}} Card
 * @typedef {Card & {name: string, edge: number, wins: boolean}} Played
 * @typedef {{move: string | number, label: string, why_not: ?string, warning: ?string}} Move
 * @typedef {Move & {short: string}} Call
 * @typedef {Card & Move & {by_rank: number, was_passed: boolean}} Held
 * @typedef {{key: string, speaker: ?string, text: string, picture?: ?string}} Remark
 * @typedef {{face: string, colour: string}} Look
 * @typedef {{kind: string, text: string}} Moment
 * @typedef {{name: string, figure: string, has_won: boolean, is_open?: boolean}} Side
 * @typedef {{label: string, figure: string, kind: string}} Row
 * @typedef {{text: string, points?: string[], answers: Widget[]}} Question
 * @typedef {{title: string, body: Widget[], foot: Widget[], question?: Question, is_tall: boolean, is_nested: boolean, close: Act}} Panel
 * @typedef {{title: string, won: boolean, winners: Look[], moments: Moment[], body: Widget[], foot: Widget[]}} Sheet
 * @typedef {{name: string, short_name: string, score: number, books: string, has_made_bid: boolean, bags: string}} Score
 */

/**
 * @typedef {object} Widgets
 * @property {{text: string}} heading
 * @property {{text: string, tone: string}} paragraph
 * @property {{lines: string[]}} bullets
 * @property {{term: string, text: string, is_result: boolean}} term
 * @property {{label: string, detail: string, is_main: boolean, icon: string, act: Act}} button
 * @property {{label: string, detail: string, options: string[], chosen: string, samples: ?Record<string, Look>, act: Act}} select
 * @property {{label: string, detail: string, on: boolean, act: Act}} switch
 * @property {{label: string, go: string, most: number, value: string, remembered: boolean, is_digits: boolean, act: Act}} field
 * @property {{label: string, detail: string, widgets: Widget[]}} fold
 * @property {{columns: Row[][]}} sheet
 * @property {{cards: Played[]}} cards
 * @property {{label: string, cards: Card[], apart?: boolean}} spread
 * @property {{hands: number[], span: number[], sides: {scores: number[], words: string}[]}} chart
 * @property {{answers: {label: string, picture: string, act: Act}[]}} reactions
 * @property {{stages: {title: string, matches: {sides: Side[], note: string}[]}[]}} matches
 * @property {{text: string, winners: Look[]}} champions
 * @property {{remarks: Remark[]}} talk
 * @property {{size: number, path: string, address: string, digits: string}} code
 *
 * @typedef {{kind: keyof Widgets}} Widget
 */

/**
 * @typedef {object} Common
 * @property {number} serial
 * @property {?Panel} [panel]
 * @property {string} [complaint]
 * @property {Act} [dismiss]
 * @property {boolean} [is_public]
 * @property {boolean} [is_parting]
 * @property {string} if_lost
 * @property {Record<string, boolean>} prefers
 * @property {{menu?: Act, chat?: Act, hint?: Act, last?: Act, undo?: Act}} [tools]
 * @property {?Question} [question]
 * @property {Remark[]} [remarks]
 * @property {{key: string, text: string}[]} [spoken]
 * @property {string[]} [names]
 * @property {number} [rings]
 *
 * @typedef {Common & {screen: "front", title: string, widgets: Widget[], is_wide?: boolean}} Front
 * @typedef {Common & {screen: "board", title: string, widgets: Widget[], body: {title: string, widgets: Widget[], is_broad: boolean}[]}} Board
 */

/**
 * @typedef {object} Chair
 * @property {?string} name
 * @property {?Look} look
 * @property {number} edge 0 at the bottom, and then clockwise
 * @property {number} side
 * @property {string} relation
 * @property {string} readiness
 * @property {?Act} [act]
 *
 * @typedef {Common & {screen: "lobby", title: string, chairs: Chair[], status: string, widgets: Widget[]}} Lobby
 */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {number} edge
 * @property {number} side
 * @property {Look} look
 * @property {boolean} to_move
 * @property {string} books
 * @property {?string} call
 * @property {number} holds
 * @property {string[]} tags
 */

/**
 * @typedef {object} TableOnly
 * @property {"table"} screen
 * @property {[string, string]} titles
 * @property {Score[]} scores
 * @property {Seat[]} seats
 * @property {{key: string, cards: Played[]}[]} books
 * @property {Played[]} draw
 * @property {Card[]} laid_down
 * @property {boolean} is_drawing
 * @property {?Card} offered
 * @property {(Card & {caption: string})[]} pair
 * @property {?number} dealing
 * @property {Held[]} hand
 * @property {number} face_down
 * @property {Call[]} calls
 * @property {?number} countdown
 * @property {boolean} is_over
 * @property {boolean} my_turn
 * @property {boolean} is_playing
 * @property {string} prompt
 * @property {?string} unplayed
 * @property {?string} queued
 * @property {?string} hint
 * @property {?Sheet} [sheet]
 * @property {string} hint_why
 * @property {string[]} picked
 * @property {Act} [play]
 * @property {?Act} [pick]
 * @property {Act} [queue]
 *
 * @typedef {Common & TableOnly} Table
 * @typedef {Front | Board | Lobby | Table} State
 */

export {};
