/** What a deployment needs of a Kafka cluster, its topics and ACLs, and the making of them. */
@NullMarked
package dev.wayfield.setup;

import org.jspecify.annotations.NullMarked;
