/**
 * Wayfield as others meet it: from Node and Python, with another registry, on other versions of its
 * schemas, and installed outside this checkout.
 */
@NullMarked
package dev.wayfield.interop;

import org.jspecify.annotations.NullMarked;
