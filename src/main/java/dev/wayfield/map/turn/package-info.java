/** What turns cost an agent, and the networks of states on which searches and tables pay that. */
@NullMarked
package dev.wayfield.map.turn;

import org.jspecify.annotations.NullMarked;
