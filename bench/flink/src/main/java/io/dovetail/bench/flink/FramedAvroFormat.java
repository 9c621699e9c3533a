package io.dovetail.bench.flink;

import java.util.Set;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.format.DecodingFormat;
import org.apache.flink.table.connector.format.EncodingFormat;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DeserializationFormatFactory;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.factories.SerializationFormatFactory;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;

/**
 * Avro in Confluent's framing. Flink's own format for it needs jars that are not on Maven Central.
 * This one is told the schemas, and asks no registry.
 */
public final class FramedAvroFormat
    implements DeserializationFormatFactory, SerializationFormatFactory {
  private static final ConfigOption<String> SCHEMA =
      ConfigOptions.key("schema").stringType().noDefaultValue();
  private static final ConfigOption<String> WRITTEN =
      ConfigOptions.key("written").stringType().noDefaultValue();
  private static final ConfigOption<Integer> ID =
      ConfigOptions.key("id").intType().noDefaultValue();

  @Override
  public DecodingFormat<DeserializationSchema<RowData>> createDecodingFormat(
      DynamicTableFactory.Context table, ReadableConfig options) {
    FactoryUtil.validateFactoryOptions(this, options);
    return new DecodingFormat<>() {
      @Override
      public DeserializationSchema<RowData> createRuntimeDecoder(
          DynamicTableSource.Context context, DataType type) {
        return new FramedAvroReader(
            options.get(WRITTEN),
            options.get(SCHEMA),
            (RowType) type.getLogicalType(),
            context.createTypeInformation(type));
      }

      @Override
      public ChangelogMode getChangelogMode() {
        return ChangelogMode.insertOnly();
      }
    };
  }

  @Override
  public EncodingFormat<SerializationSchema<RowData>> createEncodingFormat(
      DynamicTableFactory.Context table, ReadableConfig options) {
    FactoryUtil.validateFactoryOptions(this, options);
    return new EncodingFormat<>() {
      @Override
      public SerializationSchema<RowData> createRuntimeEncoder(
          DynamicTableSink.Context context, DataType type) {
        return new FramedAvroWriter(
            options.get(ID), options.get(SCHEMA), (RowType) type.getLogicalType());
      }

      @Override
      public ChangelogMode getChangelogMode() {
        return ChangelogMode.insertOnly();
      }
    };
  }

  @Override
  public String factoryIdentifier() {
    return "framed-avro";
  }

  @Override
  public Set<ConfigOption<?>> requiredOptions() {
    return Set.of(SCHEMA);
  }

  @Override
  public Set<ConfigOption<?>> optionalOptions() {
    return Set.of(WRITTEN, ID);
  }
}
