#pragma once

// The C API of Waywright's runtime, for C and for languages that call C.
//
// Strings are UTF-8, and a null id is the same as an empty one. Lengths are in map units, with x to the right and y
// down, and times are in seconds. A function that fails returns 0 or null, and ww_last_error() says why. One thread at
// a time may change an object, and any number may query a world that is not being changed. A pointer that a function
// returns is valid until its owner is next changed or freed. Freeing null does nothing.

#include <waywright/c/agents.h>
#include <waywright/c/common.h>
#include <waywright/c/contents.h>
#include <waywright/c/crowd.h>
#include <waywright/c/edits.h>
#include <waywright/c/game_data.h>
#include <waywright/c/ground.h>
#include <waywright/c/host.h>
#include <waywright/c/planner.h>
#include <waywright/c/queries.h>
#include <waywright/c/saved_game.h>
#include <waywright/c/world.h>
