package dev.wayfield.kafka.registry;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import javax.crypto.Cipher;
import javax.crypto.EncryptedPrivateKeyInfo;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.jspecify.annotations.Nullable;

/** Reads certificates and PKCS #8 keys in PEM text into key stores, which Java 17 cannot do. */
public final class Pem {
  static final String TYPE = "PEM";

  /** The stores never leave memory, but an entry must have a password. */
  public static final String ENTRY_PASSWORD = "in-memory";

  private Pem() {}

  public static KeyStore trustStore(String text) throws GeneralSecurityException, IOException {
    KeyStore store = emptyStore();
    for (Certificate certificate : certificates(text)) {
      store.setCertificateEntry("trusted-" + store.size(), certificate);
    }
    return store;
  }

  /** The text holds one key and its chain. {@code password} is for a key that is encrypted. */
  public static KeyStore keyStore(String text, char @Nullable [] password)
      throws GeneralSecurityException, IOException {
    List<Certificate> chain = certificates(text);
    byte[] encoded = blocks(text, "PRIVATE KEY").get(0);
    PKCS8EncodedKeySpec spec =
        password == null ? new PKCS8EncodedKeySpec(encoded) : decrypt(encoded, password);
    PrivateKey key =
        KeyFactory.getInstance(chain.get(0).getPublicKey().getAlgorithm()).generatePrivate(spec);
    KeyStore store = emptyStore();
    store.setKeyEntry("key", key, ENTRY_PASSWORD.toCharArray(), chain.toArray(Certificate[]::new));
    return store;
  }

  private static PKCS8EncodedKeySpec decrypt(byte[] encoded, char[] password)
      throws GeneralSecurityException, IOException {
    var encrypted = new EncryptedPrivateKeyInfo(encoded);
    AlgorithmParameters parameters = encrypted.getAlgParameters();
    // PBES2 is a family of ciphers, and its parameters name the member.
    boolean pbes2 = parameters != null && parameters.getAlgorithm().equals("PBES2");
    String algorithm = pbes2 ? String.valueOf(parameters) : encrypted.getAlgName();
    Cipher cipher = Cipher.getInstance(algorithm);
    cipher.init(
        Cipher.DECRYPT_MODE,
        SecretKeyFactory.getInstance(algorithm).generateSecret(new PBEKeySpec(password)),
        parameters);
    return encrypted.getKeySpec(cipher);
  }

  private static List<Certificate> certificates(String text) throws GeneralSecurityException {
    List<Certificate> certificates = new ArrayList<>();
    for (byte[] encoded : blocks(text, "CERTIFICATE")) {
      certificates.add(
          CertificateFactory.getInstance("X.509")
              .generateCertificate(new ByteArrayInputStream(encoded)));
    }
    return certificates;
  }

  /** A properties file joins the lines of a value, so line breaks cannot be relied on. */
  private static List<byte[]> blocks(String text, String label) throws KeyStoreException {
    List<byte[]> blocks =
        Pattern.compile("BEGIN [A-Z ]*" + label + "-+([^-]+)-+END")
            .matcher(text)
            .results()
            .map(block -> Base64.getMimeDecoder().decode(block.group(1)))
            .toList();
    if (blocks.isEmpty()) {
      throw new KeyStoreException("the PEM text holds no " + label);
    }
    return blocks;
  }

  private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    return store;
  }
}
