/** Where the state machines keep their logical state: named byte strings, and nothing else. */
@NullMarked
package dev.wayfield.planner.store;

import org.jspecify.annotations.NullMarked;
