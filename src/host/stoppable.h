// The library functions in which a loop could hide from the watchdog, made so that it cannot.
#ifndef GZ_HOST_STOPPABLE_H
#define GZ_HOST_STOPPABLE_H

#include <lua.h>

/// Replaces `xpcall`, and `resume`, `wrap` and `close` of `coroutine`, in a package's state.
void gz_stoppable_install(lua_State *L);

#endif
