/**
 * One deployment on a cluster, as the service and the commands see it: its internal topics, its
 * ACLs and how far its service has read.
 */
@NullMarked
package dev.wayfield.deployment;

import org.jspecify.annotations.NullMarked;
