# The worked example of a manifest with a key and a write.
apish: 1
name: mailchimp
summary: Mailchimp campaigns and audiences
subject: Business
# The key ends in its data centre, as in -us7. That part is no secret, and names the host.
base: https://{key-suffix}.api.mailchimp.com/3.0
auth:
  in: basic
  user: apish
  env: MAILCHIMP_API_KEY
  advice: Make a key in your Mailchimp account; it ends in its data centre, as in -us7.
# Mailchimp allows 10 connections at once, and sets no rate.
jobs: 8

x-shared:
  trimming: &trimming
    fields: {summary: 'Only these paths, with commas between, such as campaigns.id'}
    exclude_fields: {summary: All but these paths}
  sort_dir: &sort_dir {values: [ASC, DESC], summary: The direction of the sort}
  paging: &paging {style: offset, parameter: offset, size: count, usual: 10, largest: 1000}
  campaign: &campaign {positional: true, summary: 'A campaign''s id, from `mailchimp campaigns`'}
  content: &content {text: [plain_text], facts: {HTML: html}}

commands:
  campaigns:
    summary: Your campaigns
    get: /campaigns
    parameters:
      type: {values: [regular, plaintext, absplit, rss, variate], summary: Of this type}
      status: {values: [save, paused, schedule, sending, sent], summary: In this state}
      list_id: {summary: Sent to this audience}
      folder_id: {summary: In this folder}
      member_id: {summary: Sent to this member}
      since_send_time: {type: timestamp, summary: Sent after this}
      before_send_time: {type: timestamp, summary: Sent before this}
      since_create_time: {type: timestamp, summary: Made after this}
      before_create_time: {type: timestamp, summary: Made before this}
      sort_field: {values: [create_time, send_time], summary: What to sort by}
      sort_dir: *sort_dir
      <<: *trimming
    rows: campaigns
    total: total_items
    paging: *paging
    columns: [id, status, settings.title, emails_sent, send_time]
    link: archive_url
    card:
      title: settings.title
      subtitle: settings.subject_line
      facts: {Id: id, Status: status, Audience: recipients.list_name, Emails: emails_sent, Sent: send_time}
    examples: [mailchimp campaigns status=save]

  lists:
    summary: Your audiences
    get: /lists
    parameters:
      email: {summary: Those that have this member}
      since_date_created: {type: timestamp, summary: Made after this}
      before_date_created: {type: timestamp, summary: Made before this}
      since_campaign_last_sent: {type: timestamp, summary: Last written to after this}
      before_campaign_last_sent: {type: timestamp, summary: Last written to before this}
      has_ecommerce_store: {type: boolean, summary: Those with a store}
      include_total_contacts: {type: boolean, summary: Also count their contacts}
      sort_field: {values: [date_created], summary: What to sort by}
      sort_dir: *sort_dir
      <<: *trimming
    rows: lists
    total: total_items
    paging: *paging
    columns: [id, name, stats.member_count, date_created]
    examples: [mailchimp lists]

  content:
    summary: A campaign's content
    get: /campaigns/{id}/content
    parameters:
      id: *campaign
      <<: *trimming
    columns: [plain_text, html]
    card: *content
    examples: [mailchimp content c1]

  set-content:
    summary: Replace a campaign's content
    put: /campaigns/{id}/content
    parameters:
      id: *campaign
      html: {in: body, summary: The HTML}
      plain_text: {in: body, summary: 'The plain text; made from the HTML if left out'}
      url: {in: body, summary: A page to take the content from}
      template: {in: body, type: object, members: {id: integer}, summary: 'A template''s id, and HTML for its sections'}
      archive: {in: body, type: object, summary: 'archive_content in base64, and archive_type'}
      variate_contents: {in: body, type: object, list: true, summary: The content of one variant}
    columns: [plain_text, html]
    card: *content
    examples: ['mailchimp set-content c1 html="<p>Low tide at noon</p>"']
