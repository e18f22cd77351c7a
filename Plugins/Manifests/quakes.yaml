apish: 1
name: quakes
summary: Earthquakes around the world
subject: Earth
notes: The data is in the public domain, with credit to the U.S. Geological Survey.
base: https://earthquake.usgs.gov
cache: 60

x-quake: &quake
  columns: [properties.time, properties.mag, properties.place, id]
  show: {properties.time: milliseconds}
  link: properties.url
  place: {latitude: 'geometry.coordinates[1]', longitude: 'geometry.coordinates[0]'}
  card: {title: properties.title, facts: {Time: properties.time, Magnitude: properties.mag, Depth in km: 'geometry.coordinates[2]'}}
x-filters: &filters
  starttime: {summary: 'A day or a time, in UTC (30 days ago)'}
  endtime: {summary: 'A day or a time, in UTC'}
  minmagnitude: {type: number, summary: At least this strong}
  maxmagnitude: {type: number, summary: At most this strong}
  latitude: {type: number, min: -90, max: 90, summary: 'With longitude and maxradiuskm, the middle of a circle'}
  longitude: {type: number, min: -180, max: 180, summary: Degrees east}
  maxradiuskm: {type: number, min: 0, summary: The circle's radius}

commands:
  recent:
    summary: The latest earthquakes
    get: /earthquakes/feed/v1.0/summary/{level}_{span}.geojson
    parameters:
      level: {values: [all, '1.0', '2.5', '4.5', significant], default: '2.5', positional: true, summary: The least magnitude}
      span: {values: [hour, day, week, month], default: day, positional: true, summary: How far back}
    rows: features
    paging: none
    <<: *quake
    examples: [quakes recent | sort properties.mag desc]

  search:
    summary: Find earthquakes
    get: /fdsnws/event/1/query?format=geojson
    parameters:
      <<: *filters
      orderby: {values: [time, time-asc, magnitude, magnitude-asc], summary: What to sort by}
    rows: features
    paging: {style: offset, parameter: offset, first: 1, size: limit, usual: 20000, largest: 20000}
    <<: *quake
    examples: [quakes search minmagnitude=5]

  count:
    summary: Count earthquakes
    get: /fdsnws/event/1/count?format=geojson
    parameters: *filters
    paging: none
    columns: [count]
    card: {title: '{count} earthquakes'}
    examples: [quakes count minmagnitude=5]

  event:
    summary: One earthquake
    get: /fdsnws/event/1/query?format=geojson
    parameters:
      id: {as: eventid, positional: true, required: true, summary: Its id}
    paging: none
    <<: *quake
    examples: [quakes event xx1]
