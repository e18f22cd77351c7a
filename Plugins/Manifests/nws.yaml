apish: 1
name: nws
summary: Forecasts and alerts of the US National Weather Service
subject: Earth
notes: >-
  It covers the US and its territories. The data is in the public domain. The service asks for a contact in the
  User-Agent, which `headers` in config.yaml can set.
base: https://api.weather.gov

x-point: &point
  latitude: {type: number, min: -90, max: 90, places: 4, positional: true, required: true, summary: Degrees north}
  longitude: {type: number, min: -180, max: 180, places: 4, positional: true, required: true, summary: Degrees east}
x-grid: &grid
  office: {format: uppercase, positional: true, summary: 'The office, which `nws point` calls gridId'}
  x: {type: integer, min: 0, positional: true, summary: Its gridX}
  y: {type: integer, min: 0, positional: true, summary: Its gridY}
x-units: &units
  units: {values: [us, si], default: us, summary: Fahrenheit and miles or metric}
x-place: &place {latitude: 'geometry.coordinates[1]', longitude: 'geometry.coordinates[0]'}

commands:
  forecast:
    summary: The next days at a point
    parameters: {<<: [*point, *units]}
    lines: |
      nws point $latitude $longitude
      nws grid $.gridId $.gridX $.gridY units=$units
    examples: [nws forecast 39.7456 -97.0892]

  grid:
    summary: The next days in a square of an office's grid
    get: /gridpoints/{office}/{x},{y}/forecast
    parameters: {<<: [*grid, *units]}
    rows: properties.periods
    columns: [name, temperature, temperatureUnit, windSpeed, shortForecast]
    card: {title: name, subtitle: shortForecast, text: [detailedForecast], facts: {From: startTime, Wind: windSpeed}}
    examples: [nws grid TOP 32 81]

  point:
    summary: The office and the square that cover a point
    get: /points/{latitude},{longitude}
    parameters: *point
    record: properties
    columns: [gridId, gridX, gridY, timeZone]
    card: {title: '{gridId} {gridX} {gridY}', facts: {Zone: timeZone, Near: relativeLocation.properties.city}}
    examples: [nws point 39.7456 -97.0892]

  stations:
    summary: The stations near a square
    get: /gridpoints/{office}/{x},{y}/stations
    parameters: *grid
    rows: features
    # Its link to a next page starts far past the list's end.
    paging: none
    columns: [properties.stationIdentifier, properties.name]
    link: id
    place: *place
    card: {title: properties.name, subtitle: properties.stationIdentifier}
    examples: [nws stations TOP 32 81]

  now:
    summary: A station's latest observation, in metric units
    get: /stations/{station}/observations/latest
    parameters:
      station: {format: uppercase, positional: true, summary: 'Its identifier, such as KMYZ'}
    record: properties
    columns: [timestamp, textDescription, temperature.value, windSpeed.value]
    link: station
    card:
      title: [textDescription, timestamp]
      facts: {At: timestamp, Temperature: temperature.value, Wind: windSpeed.value, Humidity: relativeHumidity.value}
    examples: [nws now KMYZ]

  alerts:
    summary: The alerts in force
    get: /alerts/active
    parameters:
      area: {format: uppercase, positional: true, summary: 'A state, such as OR'}
      point: {summary: 'LAT,LON'}
      zone: {summary: A zone's code}
      event: {summary: 'A kind of alert, such as "Flood Watch"'}
      severity: {values: [Extreme, Severe, Moderate, Minor, Unknown], summary: Only this severity}
    rows: features
    paging: none
    columns: [properties.event, properties.severity, properties.areaDesc, properties.expires]
    link: id
    card:
      title: [properties.headline, properties.event]
      text: [properties.description, properties.instruction]
      facts: {Area: properties.areaDesc, Until: properties.expires}
    examples: [nws alerts OR]
