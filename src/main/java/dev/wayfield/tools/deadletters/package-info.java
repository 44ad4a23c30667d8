/**
 * Reads dead letters, and sends their records again. Receipts on a separate topic say which were
 * sent, so every machine can tell and the records need no mark.
 */
@NullMarked
package dev.wayfield.tools.deadletters;

import org.jspecify.annotations.NullMarked;
