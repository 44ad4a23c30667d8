package dev.wayfield.cli.options;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SizeConverterTest {
  @ParameterizedTest
  @CsvSource({"0,0", "4096,4096", "64k,65536", "512MB,536870912", "1.5 GiB,1610612736"})
  void readsSizesAsPeopleWriteThem(String text, long bytes) {
    assertThat(new SizeConverter().convert(text)).isEqualTo(bytes);
  }
}
