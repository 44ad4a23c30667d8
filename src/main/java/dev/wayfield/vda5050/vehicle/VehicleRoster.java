package dev.wayfield.vda5050.vehicle;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.EventRecord;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.VehicleActions;
import dev.wayfield.vda5050.message.BadMessageException;
import dev.wayfield.vda5050.message.LogText;
import dev.wayfield.vda5050.message.VehicleAddress;
import dev.wayfield.vda5050.message.VehicleMessage;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * All vehicles of a bridge, each with its driver. Inputs only change what the drivers know, and
 * {@link #act} has them act on it. One thread owns it.
 */
public final class VehicleRoster {
  /** Anyone who can publish can make up vehicles, and each is stored. */
  static final int MAX_VEHICLES = 2_000;

  private static final Logger LOG = LoggerFactory.getLogger(VehicleRoster.class);

  private final List<VehicleRule> rules;
  private final Function<String, @Nullable SiteMap> sites;
  private final String idPrefix;
  private final BridgeOutbox out;
  private final Map<String, VehicleDriver> byKey = new LinkedHashMap<>();
  private final Map<String, VehicleDriver> byAgent = new HashMap<>();
  private final Map<String, byte[]> stored = new HashMap<>();
  private final Set<VehicleDriver> touched = new LinkedHashSet<>();

  /**
   * The first rule that matches a vehicle is its own.
   *
   * @param identity tells this deployment's orders from those of any other controller
   */
  public VehicleRoster(
      List<VehicleRule> rules,
      Function<String, @Nullable SiteMap> sites,
      String identity,
      BridgeOutbox out) {
    this.rules = rules;
    this.sites = sites;
    this.out = out;
    idPrefix = Integer.toString(100_000 + Math.floorMod(identity.hashCode(), 800_000));
  }

  /** Takes up a vehicle where a predecessor left it. */
  public void restore(String key, byte[] bytes, long now) {
    try {
      DriverRecord record = DriverRecord.read(bytes);
      VehicleAddress address = record.channel.address();
      VehicleRule rule = ruleOf(address);
      FleetReporter was = record.reporter;
      if (!(rule.agentOf(address).equals(was.agent)
          && rule.map().equals(was.map)
          && rule.profile().equals(was.profile))) {
        record.reporter = new FleetReporter(rule.agentOf(address), rule.map(), rule.profile());
        record.reporter.skipTo(was.time());
        record.phase = DriverRecord.Phase.STOPPING;
        record.resumeTime = 0;
      }
      add(record, rule, now);
      stored.put(key, bytes);
    } catch (IOException e) {
      LOG.warn(
          "The record of {} cannot be read, so it will be stopped first: {}",
          LogText.quote(key),
          LogText.escape("" + e.getMessage()));
    } catch (BadMessageException e) {
      LOG.warn(
          "{} is no longer driven: {}", LogText.quote(key), LogText.escape("" + e.getMessage()));
    }
  }

  /** Throws if the vehicle is new, and cannot be taken on. */
  public void onMessage(VehicleAddress address, VehicleMessage message, long now)
      throws BadMessageException {
    VehicleDriver driver = byKey.get(address.key());
    if (driver == null) {
      if (message instanceof VehicleMessage.Connection connection && !connection.online()) {
        return;
      }
      VehicleRule rule = ruleOf(address);
      var record =
          new DriverRecord(
              new OrderChannel(idPrefix, address, message.header()),
              new FleetReporter(rule.agentOf(address), rule.map(), rule.profile()));
      driver = add(record, rule, now);
    }
    driver.onMessage(address, message, now);
    touched.add(driver);
  }

  private VehicleRule ruleOf(VehicleAddress address) throws BadMessageException {
    VehicleRule rule =
        rules.stream()
            .filter(each -> each.matches(address))
            .findFirst()
            .orElseThrow(() -> refusal("no rule of the vehicles file matches it"));
    if (byAgent.containsKey(rule.agentOf(address))) {
      throw refusal("another vehicle is the agent " + rule.agentOf(address));
    }
    if (byKey.size() >= MAX_VEHICLES) {
      throw refusal("the bridge has " + MAX_VEHICLES + " vehicles already");
    }
    return rule;
  }

  private static BadMessageException refusal(String reason) {
    return new BadMessageException(BadMessageException.Kind.REFUSED, reason);
  }

  private VehicleDriver add(DriverRecord record, VehicleRule rule, long now) {
    var driver = new VehicleDriver(record, rule, sites, out, now);
    byKey.put(record.channel.address().key(), driver);
    byAgent.put(record.reporter.agent, driver);
    return driver;
  }

  public boolean drives(@Nullable String agent) {
    return byAgent.containsKey(agent);
  }

  /** Takes a next step, or a trip's actions. */
  public void onEvent(EventRecord event, long now) {
    if (event instanceof NextStep step && drives(step.getAgent())) {
      touch(step.getAgent()).onAnswer(step, now);
    } else if (event instanceof VehicleActions actions && drives(actions.getAgent())) {
      touch(actions.getAgent()).onActions(actions);
    } else if (event instanceof VehicleActions actions) {
      StationWork.refuse(actions, "the bridge knows no such vehicle", out);
    }
  }

  private VehicleDriver touch(String agent) {
    VehicleDriver driver = requireNonNull(byAgent.get(agent));
    touched.add(driver);
    return driver;
  }

  /** The bridge has a new connection to the broker. */
  public void onConnected(long now) {
    byKey.values().forEach(driver -> driver.onOutOfTouch(now));
  }

  /**
   * Lets the drivers act that have had input. With {@code all}, the others check their timers too.
   */
  public void act(long now, boolean all) {
    for (VehicleDriver driver : List.copyOf(all ? byKey.values() : touched)) {
      int before = out.size();
      driver.act(now);
      if (out.size() > before) {
        touched.add(driver);
      }
    }
  }

  /** The records that have changed since the last call, by vehicle. */
  public Map<String, byte[]> takeChanges() {
    Map<String, byte[]> changes = new LinkedHashMap<>();
    for (VehicleDriver driver : touched) {
      String key = driver.record().channel.address().key();
      byte[] bytes = driver.record().bytes();
      if (!Arrays.equals(bytes, stored.put(key, bytes))) {
        changes.put(key, bytes);
      }
    }
    touched.clear();
    return changes;
  }

  public List<VehicleCondition> conditions() {
    return byKey.values().stream().map(VehicleDriver::condition).toList();
  }
}
