/**
 * Checks that what each release stored still opens, and carries on with the release's answers.
 * {@link dev.wayfield.upgrade.Fixture} describes the files.
 */
@NullMarked
package dev.wayfield.upgrade;

import org.jspecify.annotations.NullMarked;
