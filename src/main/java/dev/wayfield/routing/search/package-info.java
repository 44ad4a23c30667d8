/**
 * The general searches, which run on any network of states, and what all searches share. A result
 * depends only on the network as it is now, never on earlier searches or on the order of past
 * edits.
 */
@NullMarked
package dev.wayfield.routing.search;

import org.jspecify.annotations.NullMarked;
