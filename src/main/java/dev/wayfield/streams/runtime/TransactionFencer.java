package dev.wayfield.streams.runtime;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.common.errors.RetriableException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Aborts the open transactions of instances that have dropped out of the group. Such a transaction
 * can no longer commit, but until it timed out it would hold back the tasks' new owner and every
 * reader of the answers.
 *
 * <p>Fencing is always safe: a thread that is still alive starts again from its last commit.
 */
public final class TransactionFencer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(TransactionFencer.class);
  private static final int INTERVAL_MS = 250;

  private final Admin admin;
  private final String group;
  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "wayfield-fencer"));
  private volatile boolean rebalancing;
  private volatile boolean sweepPending;

  /** Closes {@code admin} when it is closed. */
  public TransactionFencer(Admin admin, String group) {
    this.admin = admin;
    this.group = group;
    var unused = thread.scheduleWithFixedDelay(this::sweepIfDue, 0, INTERVAL_MS, MILLISECONDS);
  }

  /** Members drop out only in a rebalance, so it checks during each one, and once after it. */
  public void setRebalancing(boolean rebalancing) {
    this.rebalancing = rebalancing;
    sweepPending = true;
  }

  private void sweepIfDue() {
    if (!sweepPending && !rebalancing) {
      return;
    }
    sweepPending = false;
    try {
      sweep();
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RetriableException) {
        sweepPending = true;
      } else {
        rebalancing = false;
        LOG.warn("A lost instance's transaction may have to time out: {}", e.getMessage());
      }
    }
  }

  private void sweep() throws ExecutionException, InterruptedException {
    // List transactions before members, or a new member's could be taken for an orphan.
    Set<String> orphans = openTransactions();
    if (orphans.isEmpty()) {
      return;
    }
    for (ConsumerGroupDescription described :
        admin.describeConsumerGroups(List.of(group)).all().get().values()) {
      for (MemberDescription member : described.members()) {
        member
            .groupInstanceId()
            .ifPresent(id -> orphans.remove(StableClientSupplier.idOf(group, id)));
      }
    }
    if (!orphans.isEmpty()) {
      admin.fenceProducers(orphans).all().get();
      LOG.info("Aborted the transactions of instances that are gone: {}", orphans);
    }
  }

  private Set<String> openTransactions() throws ExecutionException, InterruptedException {
    var ongoing = new ListTransactionsOptions().filterStates(List.of(TransactionState.ONGOING));
    Set<String> ours = new TreeSet<>();
    for (TransactionListing listed : admin.listTransactions(ongoing).all().get()) {
      if (listed.transactionalId().startsWith(StableClientSupplier.idOf(group, ""))) {
        ours.add(listed.transactionalId());
      }
    }
    return ours;
  }

  @Override
  public void close() {
    thread.shutdownNow();
    admin.close(Duration.ZERO);
  }
}
