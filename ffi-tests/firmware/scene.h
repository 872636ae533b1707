/* With PROPS, the crowd shares the harness's room with models: instances in each form, a trigger, a
 * turning lift, two turning props and an animated one. Two instances move, a ramp is built at run
 * time, and a grenade flies without a slot. Without it, these do nothing. */
#ifndef SCENE_H
#define SCENE_H

#include "../crowd/crowd.h"

#ifdef PROPS

#define SCENE_JOINTS 2

/* The lift and the props take the places of four of the crowd, and are steered as they were. */
jostle_status scene_add(jostle_world *world, jostle_handle level, crowd *crowd);

/* Notes what the last step did, and moves, turns and poses things for the next. */
jostle_status scene_play(jostle_world *world, const crowd *crowd);

/* Folds every event, some decals and some tests of models into `hash`. */
jostle_status scene_finish(const jostle_world *world, const crowd *crowd, uint32_t *hash);

#else

#define SCENE_JOINTS 0
#define scene_add(...) JOSTLE_OK
#define scene_play(...) JOSTLE_OK
#define scene_finish(...) JOSTLE_OK

#endif
#endif
