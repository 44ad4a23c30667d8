/** Checks the connection to a cluster, and describes and creates topics and ACLs. */
@NullMarked
package dev.wayfield.kafka.admin;

import org.jspecify.annotations.NullMarked;
