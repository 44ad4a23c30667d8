/** Checks a cluster against what a deployment needs, and says what to fix. It only reads. */
@NullMarked
package dev.wayfield.tools.doctor;

import org.jspecify.annotations.NullMarked;
