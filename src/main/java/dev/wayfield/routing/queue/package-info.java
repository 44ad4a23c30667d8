/** Priority queues of nodes. They reuse their memory, and know nothing of maps. */
@NullMarked
package dev.wayfield.routing.queue;

import org.jspecify.annotations.NullMarked;
