/** A real Kafka broker and a development schema registry inside this JVM, on loopback only. */
@NullMarked
package dev.wayfield.tools.embedded;

import org.jspecify.annotations.NullMarked;
