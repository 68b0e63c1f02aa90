// `pairs`, `next` and `table.sort` with one result in every run.
//
// They replace Lua's own from the start, so that a script which keeps them in locals gets them too.
// They pass the work back to Lua's for as long as the game has no need of order.
#ifndef GZ_HOST_ORDERED_H
#define GZ_HOST_ORDERED_H

#include "host/stage.h"

/// For a function whose first upvalue is the stage. A top level is always ordered, since it may yet
/// ask to be.
static inline bool gz_is_ordered(lua_State *L) {
    const gz_stage *stage = lua_touserdata(L, lua_upvalueindex(1));
    return !stage || stage->def.deterministic || stage->config.deterministic ||
           stage->phase == GZ_DECLARING;
}

/// Both are for a state whose blocks come from gz_resize_stamped. With no stage it is always
/// ordered.
void gz_ordered_keys_install(lua_State *L, gz_stage *stage);
void gz_stable_sort_install(lua_State *L, gz_stage *stage);

#endif
