name: "Sample: crashes"
country: us
group: Sample user group B
