package dev.wayfield.tools.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wayfield.tools.web.HttpCall;
import dev.wayfield.tools.web.TestHttpSettings;
import dev.wayfield.tools.web.Viewer;
import java.io.IOException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The read routes show a map as one profile sees it. */
class ProfileViewsTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static Viewer viewer;

  @BeforeAll
  static void start() throws IOException {
    viewer =
        new FixedFeed()
            .change(
                """
                {'map':'m','profiles':[{'name':'cart','speed':2},{'name':'foot'}],
                'define':{'graph':{'nodes':[{'id':'a'},{'id':'b'},{'id':'c'}],'edges':[
                {'from':'a','to':'b','cost':4,'oneWay':true},{'from':'b','to':'c','cost':4,'oneWay':true},
                {'from':'a','to':'c','cost':1,'oneWay':true,'only':['foot']}]}},
                'edits':[{'op':'COST','name':'mud','factor':3,'only':['cart'],'area':{'places':[{'node':'b'}]}},
                {'op':'GOAL','name':'dock','except':['foot'],'area':{'places':[{'node':'c'}]}}]}""")
            .serve(TestHttpSettings.loopback(0));
  }

  @AfterAll
  static void stop() {
    viewer.close();
  }

  @Test
  void aTableIsThatOfTheProfile() throws IOException {
    assertThat(get("table?map=m&goal=dock").get("maxCost").asDouble()).isEqualTo(8);
    assertThat(get("table?map=m&goal=dock&profile=cart").get("maxCost").asDouble()).isEqualTo(16);
    assertThat(get("table?map=m&goal=dock&profile=cart&fastest=true").get("maxCost").asDouble())
        .isEqualTo(8);
    assertThat(get("table?map=m&node=c&profile=foot").get("maxCost").asDouble()).isEqualTo(4);
    assertThat(get("table?map=m&goal=dock&profile=foot").isNull()).isTrue();
    assertThat(get("table?map=m&goal=dock&profile=car").get("error").asText())
        .contains("no profile 'car'");
  }

  @Test
  void whatIsForOthersIsListedButNotDrawn() throws IOException {
    JsonNode cart = get("map?map=m&profile=cart");
    JsonNode foot = get("map?map=m&profile=foot");

    assertThat(cart.at("/layers/1/arcs")).isNotEmpty();
    assertThat(foot.at("/layers/1/arcs")).isEmpty();
    assertThat(foot.at("/layers/1/audience").asText()).isEqualTo("only for 'cart'");
    assertThat(cart.at("/terrain/arcGround").binaryValue()).containsExactly(2, 2, 0);
    assertThat(foot.at("/terrain/arcGround").binaryValue()).containsExactly(2, 2, 2);
  }

  private static JsonNode get(String route) throws IOException {
    return JSON.readTree(HttpCall.get(viewer, "/api/" + route).body());
  }
}
