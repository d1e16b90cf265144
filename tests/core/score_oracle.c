/* The most cards home at once in Klondike, by visiting every position with the moves of
 * klondike_oracle.c. */
#include "klondike_oracle.c"

int most_home(const State *start, int draw, int floor, int cap) {
    int answer = 0, room = cap + 100;
    entries = malloc(room * sizeof *entries);
    slots = calloc(slot_count = 2 * room, sizeof *slots);
    for (int i = 0; i < 3; i++) queues[i] = malloc(room * sizeof(int));
    entry_count = 0;
    visit(*start, 0);
    for (int i = 1; i <= entry_count && answer != TOO_BIG && answer < 52; i++) {
        int home = 52 - away(&entries[i].state);
        answer = entry_count > cap ? TOO_BIG : home > answer ? home : answer;
        memset(queue_sizes, 0, sizeof queue_sizes); /* Costs mean nothing here. */
        if (answer != TOO_BIG) expand(entries[i].state, 0, draw, floor, 0, 0);
    }
    free(entries);
    free(slots);
    for (int i = 0; i < 3; i++) free(queues[i]);
    return answer;
}
