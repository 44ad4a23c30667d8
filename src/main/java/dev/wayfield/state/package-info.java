/** Where the state machines keep their logical state: named byte strings, and nothing else. */
@NullMarked
package dev.wayfield.state;

import org.jspecify.annotations.NullMarked;
