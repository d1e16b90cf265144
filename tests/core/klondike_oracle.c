/* The exact distance to a win in Klondike, by single taps and with no pruning. It shares no code
 * with the product, and exists because the Python reference is too slow for so many states.
 *
 * States are taken in order of cost so far plus cards not home, which is breadth-first search with
 * moves home made free and take-backs double. Cards below `floor` stay home: all of them are there,
 * so they are no part of the shortened game. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { LOST = -1, TOO_BIG = -2, ROOM = 20, WASTE = 7, HOME = 8 };

typedef struct { uint8_t size, face_down, cards[ROOM]; } Column; /* A card is 4 * rank + suit. */
typedef struct {
    Column columns[7];
    uint8_t talon[24], talon_size, turned, passes, heights[4];
} State;
typedef struct { State state; int cost, done; } Entry;

static Entry *entries;
static int entry_count, *slots, slot_count, *queues[3], queue_sizes[3];

static int rank(int card) { return card / 4; }
static int is_red(int card) { return card % 4 == 1 || card % 4 == 2; }

static void visit(State state, int cost) {
    uint64_t word, hash = 0;
    for (int i = 1; i < 7; i++) /* The order of the columns means nothing. */
        for (int j = i; j && state.columns[j].cards[0] < state.columns[j - 1].cards[0]; j--) {
            Column moved = state.columns[j];
            state.columns[j] = state.columns[j - 1];
            state.columns[j - 1] = moved;
        }
    for (size_t i = 0; i + sizeof word <= sizeof state; i += sizeof word) {
        memcpy(&word, (char *)&state + i, sizeof word);
        hash = (hash ^ hash >> 32 ^ word) * 0x9e3779b97f4a7c15u;
    }
    int slot = (int)((hash >> 32) % slot_count);
    while (slots[slot] && memcmp(&entries[slots[slot]].state, &state, sizeof state))
        slot = (slot + 1) % slot_count;
    if (!slots[slot]) entries[slots[slot] = ++entry_count] = (Entry){state, cost + 1, 0};
    if (cost >= entries[slots[slot]].cost) return;
    entries[slots[slot]].cost = cost;
    queues[cost % 3][queue_sizes[cost % 3]++] = slots[slot];
}

/* Put down, in every legal way, a run that has been lifted out of `rest`. */
static void put_down(const State *rest, const uint8_t *run, int size, int cost, int source) {
    State next = *rest;
    if (source != HOME && size == 1 && ++next.heights[run[0] % 4] == rank(run[0])) visit(next, cost);
    for (int i = 0; i < 7; i++) {
        const Column *column = &rest->columns[i];
        int top = column->size ? column->cards[column->size - 1] : 0;
        int fits = rank(top) == rank(run[0]) + 1 && is_red(top) != is_red(run[0]);
        if (i == source || !(top ? fits : rank(run[0]) == 13)) continue;
        next = *rest;
        for (int j = 0; j < size; j++) next.columns[i].cards[next.columns[i].size++] = run[j];
        visit(next, cost + 1);
    }
}

static void expand(State state, int cost, int draw, int floor, int tap_cost, int turnover_cost) {
    State next = state;
    if (state.turned < state.talon_size) {
        next.turned = state.turned + draw < state.talon_size ? state.turned + draw : state.talon_size;
        visit(next, cost + tap_cost);
    } else if (state.turned && state.passes != 1) {
        next.turned = 0;
        if (next.passes) next.passes--;
        visit(next, cost + turnover_cost);
    }
    if (state.turned) {
        next = state;
        next.turned--;
        next.talon_size--;
        memmove(next.talon + next.turned, next.talon + state.turned, next.talon_size - next.turned);
        next.talon[next.talon_size] = 0;
        put_down(&next, state.talon + next.turned, 1, cost, WASTE);
    }
    for (int i = 0; i < 7; i++)
        for (int row = state.columns[i].face_down; row < state.columns[i].size; row++) {
            next = state;
            Column *column = &next.columns[i];
            memset(column->cards + row, 0, ROOM - row);
            column->size = row;
            if (row && column->face_down == row) column->face_down--;
            put_down(&next, state.columns[i].cards + row, state.columns[i].size - row, cost, i);
        }
    for (int suit = 0; suit < 4; suit++)
        if (state.heights[suit] >= floor) {
            uint8_t card = 4 * state.heights[suit] + suit;
            next = state;
            next.heights[suit]--;
            put_down(&next, &card, 1, cost + 1, HOME);
        }
}

static int away(const State *state) {
    return 52 - state->heights[0] - state->heights[1] - state->heights[2] - state->heights[3];
}

int distance(const State *start, int draw, int floor, int tap_cost, int turnover_cost, int cap) {
    int answer = LOST, room = cap + 100;
    entries = malloc(room * sizeof *entries);
    slots = calloc(slot_count = 2 * room, sizeof *slots);
    for (int i = 0; i < 3; i++) queues[i] = malloc(room * sizeof(int)), queue_sizes[i] = 0;
    entry_count = 0;
    visit(*start, 0);
    for (int cost = 0; answer == LOST && (queue_sizes[0] || queue_sizes[1] || queue_sizes[2]); cost++)
        while (answer == LOST && queue_sizes[cost % 3]) {
            Entry *entry = &entries[queues[cost % 3][--queue_sizes[cost % 3]]];
            if (entry->done++) continue;
            if (!away(&entry->state)) answer = cost + away(start);
            else if (entry_count > cap) answer = TOO_BIG;
            else expand(entry->state, cost, draw, floor, tap_cost, turnover_cost);
        }
    free(entries);
    free(slots);
    for (int i = 0; i < 3; i++) free(queues[i]);
    return answer;
}
