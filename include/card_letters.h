/* What each letter of a card's name stands for, as in _core/notation.pxd; 0 for any other. */

static const unsigned char fs_rank_of_letter[256] = {
    ['A'] = 1, ['2'] = 2, ['3'] = 3,  ['4'] = 4,  ['5'] = 5,  ['6'] = 6,  ['7'] = 7,
    ['8'] = 8, ['9'] = 9, ['T'] = 10, ['J'] = 11, ['Q'] = 12, ['K'] = 13,
};

/* One more than the suit. */
static const unsigned char fs_suit_of_letter[256] = {['C'] = 1, ['D'] = 2, ['S'] = 3, ['H'] = 4};
