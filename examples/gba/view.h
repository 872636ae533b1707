/* Drawing the game. */
#ifndef VIEW_H
#define VIEW_H

#include "game.h"

void set_colours(void);
void draw(const game *game);

#endif
