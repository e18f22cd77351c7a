apish: 1
name: weather
summary: Forecasts from Open-Meteo
subject: Earth
notes: Free for non-commercial use. The data is under CC BY 4.0, with credit to Open-Meteo.
base: https://api.open-meteo.com/v1
rate: [600/min, 5000/hour, 10000/day]
# Open-Meteo takes one request at a time from each address.
jobs: 1
cache: 600

x-point: &point
  latitude: {type: number, min: -90, max: 90, positional: true, required: true, summary: Degrees north}
  longitude: {type: number, min: -180, max: 180, positional: true, required: true, summary: Degrees east}
  timezone: {default: auto, summary: 'The zone of the times; auto is that of the place'}
  temperature_unit: {values: [celsius, fahrenheit], summary: The unit of temperatures}
  wind_speed_unit: {values: [kmh, ms, mph, kn], summary: The unit of wind speeds}

commands:
  places:
    summary: Find a place's latitude and longitude
    base: https://geocoding-api.open-meteo.com/v1
    get: /search
    parameters:
      name: {positional: true, required: true, summary: A name or a postal code}
      count: {type: integer, min: 1, max: 100, summary: How many to find (10)}
      language: {summary: 'The language of the names, such as ja'}
      countryCode: {format: uppercase, summary: 'Only in this country, such as JP'}
    rows: results
    may_lack_rows: true
    columns: [name, admin1, country, latitude, longitude, population]
    examples: [weather places Tokyo | weather daily $1.latitude $1.longitude]

  now:
    summary: The weather at this moment
    get: /forecast
    parameters:
      <<: *point
      current:
        default: temperature_2m,apparent_temperature,relative_humidity_2m,precipitation,wind_speed_10m
        summary: The variables, with commas between
    record: current
    examples: [weather now 35.69 139.69]

  daily:
    summary: A forecast, day by day
    get: /forecast
    parameters:
      <<: *point
      forecast_days: {type: integer, min: 1, max: 16, summary: How many days (7)}
      daily:
        default: temperature_2m_min,temperature_2m_max,precipitation_sum
        summary: The variables, with commas between
    # The API sends an array for each variable.
    rows: daily
    transpose: true
    examples: [weather daily 35.69 139.69 | chart time temperature_2m_max]

  hourly:
    summary: A forecast, hour by hour
    get: /forecast
    parameters:
      <<: *point
      forecast_days: {type: integer, min: 1, max: 16, default: 1, summary: How many days}
      hourly:
        default: temperature_2m,precipitation,wind_speed_10m
        summary: The variables, with commas between
    rows: hourly
    transpose: true
    examples: [weather hourly 35.69 139.69]
