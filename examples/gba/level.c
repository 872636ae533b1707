/* The level: a lawn, stairs to a terrace, stones to jump along, and a tower that a lift goes up. The camera looks
 * along -Z from above. */
#include "game.h"

#define AT(x, y, z) {M(x), M(y), M(z)}

const box boxes[] = {
    {AT(-9, -1, -12), AT(9, 0, 0), GRASS},
    {AT(-9, 0, -12), AT(9, 1.5, -8), STONE}, /* the terrace */
    {AT(-8, 0, -8), AT(-5, 0.3, -4), SAND},  /* the stairs */
    {AT(-8, 0.3, -8), AT(-5, 0.6, -5), SAND},
    {AT(-8, 0.6, -8), AT(-5, 0.9, -6), SAND},
    {AT(-8, 0.9, -8), AT(-5, 1.2, -7), SAND},
    {AT(-1, 0, -6.5), AT(1, 0.8, -4.5), SAND}, /* a block on the lawn */
    {AT(5, 1.5, -12), AT(9, 4.5, -9), STONE},  /* the tower */
    {AT(-1, 4.2, -12), AT(1, 4.5, -10), SAND}, /* stones in the air, beyond the lift */
    {AT(-5, 4.2, -12), AT(-3, 4.5, -10), SAND},
};
const int box_count = sizeof boxes / sizeof *boxes, tower = 7;

const jostle_vec3 coin_places[COINS] = {
    AT(6, 0.7, -2),   AT(7, 0.7, -6),  AT(0, 1.5, -5.5), AT(-7, 0.7, -1.5), AT(-6.5, 1.6, -5.5),
    AT(-7, 2.2, -10), AT(0, 2.2, -9),  AT(7, 5.2, -10.5), AT(0, 5.2, -11),  AT(-4, 5.2, -11),
};
