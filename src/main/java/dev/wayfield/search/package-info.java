/**
 * One-off searches on a network, and the shapes that their routes take. A result depends on the
 * network as it is, never on earlier searches or on the order of past edits.
 */
@NullMarked
package dev.wayfield.search;

import org.jspecify.annotations.NullMarked;
